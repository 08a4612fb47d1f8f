"""What heroes do on the field."""
