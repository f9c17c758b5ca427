"""From Results to a document. Nothing here sees a row: it compares and words finished figures."""
