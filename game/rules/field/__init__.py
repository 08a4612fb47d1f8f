"""Battles on the field, the option `battles=field`. It amends the proposals of `combat`, as a mod would."""
