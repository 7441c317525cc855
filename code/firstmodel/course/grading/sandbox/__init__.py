"""Where students' code runs. `worker` and `running` are copied inside it."""
