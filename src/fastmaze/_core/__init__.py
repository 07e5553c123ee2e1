"""The data that everything else passes around: grids, puzzles, recipes and stores."""
