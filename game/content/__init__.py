"""What the TOML files of a pack may hold, as frozen dataclasses. docs/content.md is the writer's guide."""
