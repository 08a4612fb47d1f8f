"""`new-mod`: writes the files that a mod or a castle starts from."""
