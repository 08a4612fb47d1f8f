"""The play screen: its layout, input, menu and ending."""
