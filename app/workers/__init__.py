"""Official runs on other machines, through Celery. Imported only when a broker is set."""
