"""`python -m nply` is the `nply` program."""

from nply import run

if __name__ == "__main__":
    run()
