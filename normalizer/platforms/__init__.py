"""The scoring program that runs on Codabench or CodaLab."""
