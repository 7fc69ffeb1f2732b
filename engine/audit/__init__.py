"""What lets anyone check a published result: the commitment, the audit file and its verifier."""
