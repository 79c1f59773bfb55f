from docmile.cli import main

main(prog_name="docmile")
