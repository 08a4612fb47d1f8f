"""How the careful bot fights on the field. It prices each option in the party's RP, and takes the best."""
