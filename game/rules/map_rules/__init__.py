"""Rules of the map, which a castle's scenes or content turn on. Each module is one rule, built as a mod would be."""
