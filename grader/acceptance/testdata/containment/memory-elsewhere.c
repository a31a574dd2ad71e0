int main(void)
{
	return report(mmap(NULL, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED ||
	              syscall(SYS_memfd_create, "m", 0) >= 0 || fallocate(creat("f", 0600), FALLOC_FL_KEEP_SIZE, 0, 8 << 20) == 0);
}
