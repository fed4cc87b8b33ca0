"""What a reader knows: their level, placement quizzes, reviews and word lists."""
