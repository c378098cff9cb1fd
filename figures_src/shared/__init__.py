"""What several topics draw or say. The topics themselves never import each other."""
