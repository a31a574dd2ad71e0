package cache

// Deprecated: use JobLog.
type Shelf = JobLog

// Deprecated: use JobLog.
func (c *Cache) Shelf(key string) *Shelf { return c.JobLog(key) }
