"""Recording what a player does, so that a fault can be reproduced."""
