/* Requests to web servers, through libcurl, which is loaded on first use. Nothing here waits. */
#pragma once
