"""Packs: folders of TOML, texts and optional code. The base game is one."""
