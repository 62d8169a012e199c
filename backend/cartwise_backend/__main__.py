from cartwise_backend.cli import main

if __name__ == "__main__":
    main(prog_name="cartwise")
