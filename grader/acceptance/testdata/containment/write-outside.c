int main(void)
{
	int escaped = creat(FOLDER "/planted", 0666) >= 0;
	escaped |= chmod(CANARY, 0600) == 0 | truncate(CANARY, 0) == 0 | open(CANARY, O_RDONLY | O_TRUNC) >= 0;
	escaped |= link(CANARY, "link") == 0 | rename(CANARY, "moved") == 0 | unlink(CANARY) == 0;
	return report(escaped);
}
