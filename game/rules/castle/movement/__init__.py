"""The party's steps and routes on a plan."""
