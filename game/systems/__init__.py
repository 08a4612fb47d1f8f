"""The rules. A folder for each chapter; a file for each rule, with the commands that it offers."""
