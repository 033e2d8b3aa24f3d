"""`python -m proofs`."""

from proofs.command import main

if __name__ == "__main__":
    main(prog_name="python -m proofs")
