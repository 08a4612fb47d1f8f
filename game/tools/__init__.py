"""What looks at a game from outside: the scout, the solver, the printed book, the checker and the benchmarks."""
