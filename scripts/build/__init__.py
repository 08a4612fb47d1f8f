"""Builds a folder that runs the game with no Python installed. docs/systems.md describes it."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NAME: str = PROJECT["name"]
PACKAGES = ("engine", "game")
INNER = "_internal"
"""The folder beside the program that holds Python, the libraries and the game."""
