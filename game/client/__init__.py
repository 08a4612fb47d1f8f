"""What every front end needs: the view model, choices, travel, map queries and settings."""
