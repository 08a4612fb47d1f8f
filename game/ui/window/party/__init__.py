"""The dialogs of what the party has and knows: sheets, things and spells, the journal, the bestiary."""
