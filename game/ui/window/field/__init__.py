"""A battle on the field: how it is drawn, animated and played."""
