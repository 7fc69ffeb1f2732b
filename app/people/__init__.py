"""Who is in the class: players, their devices, the roster's students and the teacher."""
