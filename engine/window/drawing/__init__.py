"""A frame described without a window: cells, pictures, colours and glyphs."""
