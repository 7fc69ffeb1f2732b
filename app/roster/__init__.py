"""The roster: from the file that a teacher has to the students who may join."""
