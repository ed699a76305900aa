"""All that judges the work of a reader: functions, answers by hand, and exercises."""
