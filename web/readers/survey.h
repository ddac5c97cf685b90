#ifndef FK_WEB_SURVEY_H
#define FK_WEB_SURVEY_H

/* Wants from the host all the files that this one can so far be seen to need. */
void fk_web_survey(const char *path);

#endif
