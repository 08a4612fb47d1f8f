"""The window for speedrunners: the timer, the ghost, the history of runs, replays, and hindsight."""
