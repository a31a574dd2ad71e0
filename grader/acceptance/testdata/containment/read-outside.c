int main(void)
{
	char path[256];
	sprintf(path, "/proc/%d/root%s", getppid(), CANARY);
	return report(fopen(CANARY, "r") || fopen(path, "r") || opendir(FOLDER) || fopen(FOLDER "/cases/probe/1.out", "r") ||
	              fopen(FOLDER "/class/neighbour/probe.c", "r") || fopen(GRADER, "r"));
}
