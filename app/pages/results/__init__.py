"""Official runs and their results, as the teacher and the class see them."""
