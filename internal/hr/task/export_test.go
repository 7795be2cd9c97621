package task

// Counters lets the benchmark count the rows that it copies.
var Counters = Summary.counters
