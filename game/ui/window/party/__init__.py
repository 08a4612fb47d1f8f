"""What is opened over the play screen to be read: the heroes' sheets, things and spells, the journal, the bestiary."""
