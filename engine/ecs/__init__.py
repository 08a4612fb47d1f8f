"""The world on esper: components, systems, the journal of writes, and cached queries."""
