"""RDF, SPARQL and exports."""
