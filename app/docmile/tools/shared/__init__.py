"""The parts that several tools are built from."""
