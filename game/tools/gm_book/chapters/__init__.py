"""The content of the book's chapters, as values for the templates in `pages/`."""
