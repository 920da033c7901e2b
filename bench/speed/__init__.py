"""Each module here is a part of `bench/run speed`: its measure(corpora) returns Markdown."""
