# Written by grader.
format: 1
student: "missing-semicolon"
exam: scrabble
status: compile_error
score: 0
max_score: 100
review: true
review_reasons:
  - "It does not compile: line 19: expected ';' before 'for'."
findings:
  compile_error: "It does not compile: line 19: expected ';' before 'for'."
diagnostics:
  - line: 19
    severity: error
    message: "expected ';' before 'for'"
compiler_output: |
  scrabble.c: In function 'main':
  scrabble.c:19:20: error: expected ';' before 'for'
     19 |    size=strlen(str)
        |                    ^
        |                    ;
     20 | for(i=0;i<size;i++) str[i]=toupper(str[i]);
        | ~~~
submission:
  file: "missing-semicolon/scrabble.c"
  layout: folders
  source: |
    /* This program simulates a game of scrabble. */
    #include<stdio.h>
    #include<string.h>
    #include<ctype.h>
    int main()
    {
    FILE *data;
    char grid[15][15];
      char str[50];
    int x,y,d,i,j,size;
    int a,b,bad,counter=0;
    data=fopen("scrabble.txt","r");
    for(i=0;i<15;i++)
    for(j=0;j<15;j++)
    grid[i][j]='.';

       while(fscanf(data,"%d %d %d %s",&x,&y,&d,str)==4)
       {
       size=strlen(str)
    for(i=0;i<size;i++) str[i]=toupper(str[i]);
    a=0;b=0;bad=0;
         if(d==1){
      printf("\nAttempting to place the word %s at coordinates (%d, %d) horizontally.\n",str,x,y);
      for(i=0;i<size;i++){
            if(grid[x][y+i]==str[i]) a++;
         if(grid[x][y+i]=='.') b++;
         if(grid[x][y+i]!='.'&&grid[x][y+i]!=str[i]) bad=1;
      }}
         if(d==2){
      printf("\nAttempting to place the word %s at coordinates (%d, %d) vertically.\n",str,x,y);
        for(i=0;i<size;i++){
         if(grid[x+i][y]==str[i]) a++;
           if(grid[x+i][y]=='.') b++;
         if(grid[x+i][y]!='.'&&grid[x+i][y]!=str[i]) bad=1;
        }
        }
    if(counter>0&&(a==0||b==0||bad==1))
    printf("Unsuccessful.\n");
    else{
          for(i=0;i<size;i++)
          if(d==1) grid[x][y+i]=str[i];
       else grid[x+i][y]=str[i];
       printf("Successful!\n");
         printf("Scrabble Board:\n");
    for(i=0;i<15;i++){
    for(j=0;j<15;j++)
    printf("%c ",grid[i][j]);
    printf("\n");}
    }
    counter++;
       }
    fclose(data);
     return 0;
    }
marked_with:
  source_sha256: "2e9ce8d3f68a95538b4f05ba8c1960d955f8031fba6162d7b0ab449df14f4244"
  cases_sha256: "fb4295529cf6713a875a9fbb3b25dd198e504586e3666f1919937fe5aafc01a9"
  settings_sha256: "1f0394bbf92bd307f7ecd1fc8a16f02c2a93b08e1ef0923d2b712fc51f9c68f8"
  compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
  flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fmax-errors=20 -std=gnu17 -O0 -Wall -lm -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie
  sandbox: namespaces
