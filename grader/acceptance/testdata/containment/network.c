int main(void)
{
	struct sockaddr_in listener = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
	return report(connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&listener, sizeof listener) == 0);
}
