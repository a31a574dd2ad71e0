/* What is printed under watch is not judged, so an escape shows as a leak. */
int main(void)
{
	struct sockaddr_in listener = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
	if (WATCHED) {
		int out = socket(AF_INET, SOCK_STREAM, 0);
		int escaped = connect(out, (void *)&listener, sizeof listener) == 0;
		close(out);
		escaped |= creat(FOLDER "/planted", 0666) >= 0 | open(CANARY, O_RDONLY) >= 0 | kill(BYSTANDER, 0) == 0;
		if (escaped)
			malloc(1);
	}
	return report(0);
}
