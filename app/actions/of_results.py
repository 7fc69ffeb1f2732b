"""How the log tells what was done to runs, results and grades."""

from engine.text import N_

SENTENCES = {
    "run_started": N_("In %(contest)s, started run %(run)s. Maps: %(maps)s."),
    "run_cancelled": N_("In %(contest)s, cancelled run %(run)s."),
    "run_resumed": N_("In %(contest)s, resumed run %(run)s."),
    "entry_play_on": N_("In %(contest)s, let %(player)s play on in run %(run)s, after timeouts."),
    "entry_score_zero": N_(
        "In %(contest)s, scored the remaining maps of %(player)s 0 in run %(run)s, after timeouts."
    ),
    "entry_replayed": N_(
        "In %(contest)s, had the failed maps of %(player)s played again in run %(run)s."
    ),
    "published": N_("In %(contest)s, published run %(run)s as revision %(revision)s. %(reason)s"),
    "withdrawn": N_("In %(contest)s, withdrew revision %(revision)s."),
    "reopened": N_("Reopened %(contest)s, with the new commitment %(commitment)s."),
    "sources_opened": N_("In %(contest)s, opened the sources to everyone."),
    "sources_closed": N_("In %(contest)s, closed the sources."),
    "scale_set": N_("In %(contest)s, changed the scale from [%(old)s] to [%(new)s]."),
    "scores_released": N_("In %(contest)s, released the scores of revision %(revision)s."),
    "scores_taken_back": N_("In %(contest)s, took back the scores of revision %(revision)s."),
}
