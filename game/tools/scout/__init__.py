"""What a seed holds, worked out without playing it."""
