"""The land between castles: travel, days and nights, road encounters, omens, inns and temples."""
