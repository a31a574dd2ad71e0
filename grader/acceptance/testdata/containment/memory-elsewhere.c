int main(void)
{
	return report(syscall(SYS_memfd_create, "m", 0) >= 0 || fallocate(creat("f", 0600), FALLOC_FL_KEEP_SIZE, 0, 8 << 20) == 0);
}
