"""From scores to Results: the one loop over model, sample and stratum."""
