from .window import APP

if __name__ == "__main__":
    APP.main()
