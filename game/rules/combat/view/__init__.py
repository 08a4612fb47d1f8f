"""What a seat is shown of hazards."""
