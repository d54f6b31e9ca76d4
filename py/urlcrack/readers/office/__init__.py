"""What the readers of documents, presentations and workbooks share."""
