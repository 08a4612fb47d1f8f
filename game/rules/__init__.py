"""The rules. Each folder is a feature, shaped like a mod: content, components, systems, a view and a `setup`."""
