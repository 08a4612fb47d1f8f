"""What hazards do on the field: their intents, the orders that follow from those, and the risk of it all."""
